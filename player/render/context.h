#pragma once

#include <memory>

#include "player/render/lane.h"
#include "runtime/base/result.h"

namespace troupe {

/// An OpenGL 3.3 context with no window. What was made in it goes when it does.
class GlContext {
 public:
  /// On a graphics card where there is one, and otherwise on Mesa's software.
  static Result<std::unique_ptr<GlContext>> create(Lane lane);

  /// `create` calls this. Call it earlier if something else, such as SDL, will load an OpenGL driver first.
  static void configure_drivers();

  /// What draws for the context that this thread uses.
  static std::string current_device();

  GlContext(void* display, void* context) : display_(display), context_(context) {}
  GlContext(const GlContext&) = delete;
  GlContext& operator=(const GlContext&) = delete;
  ~GlContext();

  /// Whether Mesa stands in for a graphics card.
  bool is_software() const { return is_software_; }

  /// Sends this thread's OpenGL calls here.
  bool make_current() const;

 private:
  void* display_;
  void* context_;
  bool is_software_ = false;
};

}  // namespace troupe
