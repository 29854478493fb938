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

  /// For a program that loads a driver in some other way first.
  static void configure_drivers();

  GlContext(void* display, void* context) : display_(display), context_(context) {}
  GlContext(const GlContext&) = delete;
  GlContext& operator=(const GlContext&) = delete;
  ~GlContext();

  /// Sends this thread's OpenGL calls here.
  bool make_current() const;

 private:
  void* display_;
  void* context_;
};

}  // namespace troupe
