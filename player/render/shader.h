#pragma once

#include <initializer_list>
#include <span>
#include <string_view>

#include "runtime/base/result.h"
#include "runtime/body/rotation.h"

namespace troupe {

/// A linked GLSL 3.30 program. It lasts as long as its context.
class Shader {
 public:
  /// Each stage's source is its pieces, one after another. Transform feedback records the `captured` outputs.
  static Result<Shader> link(std::initializer_list<std::string_view> vertex,
                             std::initializer_list<std::string_view> fragment,
                             std::initializer_list<const char*> captured = {});

  /// Must come before `set`.
  void use() const;

  void set_texture_unit(const char* name, int unit) const;
  void set(const char* name, float value) const;
  void set(const char* name, const Vector3& value) const;
  void set(const char* name, std::span<const Eigen::Vector4f> values) const;
  void set(const char* name, const Eigen::Matrix3f& value) const;
  void set(const char* name, const Eigen::Matrix4f& value) const;

 private:
  explicit Shader(unsigned program) : program_(program) {}

  unsigned program_;
};

}  // namespace troupe
