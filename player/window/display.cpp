#include "player/window/display.h"

#include <SDL.h>
#include <fmt/core.h>
#include <array>

#include "player/video/lettering.h"
#include "player/window/quiet.h"
#include "player/window/theme.h"

namespace troupe::window {
namespace {

/// SDL falls back on drivers that draw nowhere.
bool reaches_a_screen() {
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  return driver != "offscreen" && driver != "dummy" && driver != "evdev";
}

void draw_list(SDL_Renderer* renderer, const ImDrawList& list) {
  constexpr int stride = sizeof(ImDrawVert);
  for (const ImDrawCmd& command : list.CmdBuffer) {
    const ImVec4& clip = command.ClipRect;
    const SDL_Rect box{static_cast<int>(clip.x), static_cast<int>(clip.y), static_cast<int>(clip.z - clip.x),
                       static_cast<int>(clip.w - clip.y)};
    if (box.w <= 0 || box.h <= 0) continue;
    SDL_RenderSetClipRect(renderer, &box);
    const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
    SDL_RenderGeometryRaw(renderer, static_cast<SDL_Texture*>(command.TextureId), &vertices->pos.x, stride,
                          reinterpret_cast<const SDL_Color*>(&vertices->col), stride, &vertices->uv.x, stride,
                          list.VtxBuffer.Size - static_cast<int>(command.VtxOffset),
                          list.IdxBuffer.Data + command.IdxOffset, static_cast<int>(command.ElemCount),
                          sizeof(ImDrawIdx));
  }
}

}  // namespace

Result<std::unique_ptr<Display>> Display::open(ImageSize size) {
  std::unique_ptr<Display> display(new Display);
  const QuietDrivers quiet;
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  if (SDL_Init(SDL_INIT_VIDEO) != 0 || !reaches_a_screen()) {
    return machine_error(
        "there is no display to open a window on; 'troupe render FILE -o OUT.mp4' makes a video without one");
  }
  SDL_Rect screen{0, 0, size.width, size.height};
  SDL_GetDisplayUsableBounds(0, &screen);
  display->window_ =
      SDL_CreateWindow("Troupe", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                       std::max(std::min(size.width, screen.w), smallest.width),
                       std::max(std::min(size.height, screen.h), smallest.height), SDL_WINDOW_RESIZABLE);
  if (display->window_ != nullptr) display->renderer_ = SDL_CreateRenderer(display->window_, -1, 0);
  if (display->renderer_ == nullptr) {
    return machine_error(
        fmt::format("cannot open a window ({}); 'troupe render' makes a video without one", SDL_GetError()));
  }
  SDL_SetWindowMinimumSize(display->window_, smallest.width, smallest.height);
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  apply_theme();
  display->load_font();
  return display;
}

void Display::load_font() {
  // Latin, Greek and Cyrillic; punctuation; arrows; shapes.
  static constexpr std::array<ImWchar, 11> letters = {0x20,   0x24F,  0x370,  0x4FF,  0x2010, 0x2027,
                                                      0x2190, 0x2194, 0x25A0, 0x25CF, 0};
  ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
  ImFontConfig config;
  config.OversampleH = 2;
  // With none added, Dear ImGui uses its own.
  if (const std::string file = label_font_file(); !file.empty())
    fonts.AddFontFromFileTTF(file.c_str(), 15, &config, letters.data());
  unsigned char* pixels = nullptr;
  ImageSize size;
  fonts.GetTexDataAsRGBA32(&pixels, &size.width, &size.height);
  SDL_Texture* texture =
      SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, size.width, size.height);
  SDL_UpdateTexture(texture, nullptr, pixels, 4 * size.width);
  SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
  fonts.SetTexID(texture);
}

Display::~Display() {
  if (ImGui::GetCurrentContext() != nullptr) ImGui::DestroyContext();
  if (renderer_ != nullptr) SDL_DestroyRenderer(renderer_);
  if (window_ != nullptr) SDL_DestroyWindow(window_);
  SDL_Quit();
}

void Display::set_title(const std::string& title) {
  if (title != title_) SDL_SetWindowTitle(window_, (title_ = title).c_str());
}

void Display::begin_frame(float seconds) {
  ImageSize size;
  SDL_GetWindowSize(window_, &size.width, &size.height);
  ImGui::GetIO().DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
  ImGui::GetIO().DeltaTime = std::max(seconds, 1e-4F);
  ImGui::NewFrame();
}

void Display::end_frame() {
  ImGui::Render();
  SDL_RenderSetClipRect(renderer_, nullptr);
  const ImU32 ground = ink::ground;
  const auto* channels = reinterpret_cast<const SDL_Color*>(&ground);
  SDL_SetRenderDrawColor(renderer_, channels->r, channels->g, channels->b, channels->a);
  SDL_RenderClear(renderer_);
  const ImDrawData& data = *ImGui::GetDrawData();
  for (const ImDrawList* list : std::span(data.CmdLists, static_cast<std::size_t>(data.CmdListsCount)))
    draw_list(renderer_, *list);
  SDL_RenderPresent(renderer_);
}

void Texture::Destroy::operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }

void Texture::show(const Display& display, const Image& image, Alpha alpha) {
  if (!texture_ || size_ != image.size) {
    size_ = image.size;
    texture_.reset(SDL_CreateTexture(
        display.renderer(), alpha == Alpha::shown ? SDL_PIXELFORMAT_ABGR8888 : SDL_PIXELFORMAT_XBGR8888,
        SDL_TEXTUREACCESS_STATIC, size_.width, size_.height));
    SDL_SetTextureBlendMode(texture_.get(), alpha == Alpha::shown ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
  }
  SDL_UpdateTexture(texture_.get(), nullptr, image.pixels.data(), 4 * size_.width);
}

}  // namespace troupe::window
