#pragma once

#include <imgui.h>
#include <memory>

#include "runtime/base/result.h"
#include "runtime/picture/image.h"

struct SDL_Window;
struct SDL_Renderer;
struct SDL_Texture;

namespace troupe::window {

/// The window, and the drawing of Dear ImGui's lists in it.
class Display {
 public:
  static constexpr ImageSize smallest{1024, 560};

  static Result<std::unique_ptr<Display>> open(ImageSize size);
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
  ~Display();

  void set_title(const std::string& title);
  void begin_frame(float seconds);
  void end_frame();

  SDL_Renderer* renderer() const { return renderer_; }

 private:
  Display() = default;
  void load_font();

  SDL_Window* window_ = nullptr;
  SDL_Renderer* renderer_ = nullptr;
  std::string title_;
};

/// A picture that widgets can show. It must not outlast its display.
class Texture {
 public:
  enum class Alpha : std::uint8_t { ignored, shown };

  void show(const Display& display, const Image& image, Alpha alpha = Alpha::ignored);

  explicit operator bool() const { return texture_ != nullptr; }
  ImTextureID id() const { return texture_.get(); }

 private:
  struct Destroy {
    void operator()(SDL_Texture* texture) const;
  };

  std::unique_ptr<SDL_Texture, Destroy> texture_;
  ImageSize size_;
};

}  // namespace troupe::window
