#include "player/render/context.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <malloc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>
#include <string_view>
#include <thread>
#include <vector>

namespace troupe {
namespace {

template <class Function>
Function egl_function(const char* name) {
  return reinterpret_cast<Function>(eglGetProcAddress(name));
}

enum class DeviceKind : std::uint8_t { card, software };

std::vector<EGLDisplay> displays_of(DeviceKind kind) {
  const auto query_devices = egl_function<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  const auto query_string = egl_function<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
  std::vector<EGLDisplay> displays;
  std::array<EGLDeviceEXT, 16> devices{};
  EGLint count = 0;
  if (query_devices == nullptr || query_string == nullptr) return displays;
  query_devices(devices.size(), devices.data(), &count);
  for (EGLDeviceEXT device : std::span(devices).first(static_cast<std::size_t>(count))) {
    const char* extensions = query_string(device, EGL_EXTENSIONS);
    if (extensions == nullptr) continue;
    const bool is_software = std::string_view(extensions).find("device_software") != std::string_view::npos;
    if (is_software != (kind == DeviceKind::software)) continue;
    displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
  }

  return displays;
}

}  // namespace

void GlContext::configure_drivers() {
  // Mesa would print a warning for each driver that it tries in vain.
  setenv("EGL_LOG_LEVEL", "fatal", 0);
  setenv("LIBGL_DEBUG", "quiet", 0);
  // Mesa's own threads cost a fifth more work, and two lanes keep two cores busy without them.
  if (std::thread::hardware_concurrency() <= 2) setenv("LP_NUM_THREADS", "0", 0);
  // Buffers of a frame's size come and go with each frame, and fresh pages from the system are slow.
  constexpr int kept_bytes = 32 << 20;
  mallopt(M_MMAP_THRESHOLD, kept_bytes);
  mallopt(M_TRIM_THRESHOLD, 2 * kept_bytes);
}

std::string GlContext::current_device() {
  const auto text = [](GLenum name) { return std::string(reinterpret_cast<const char*>(glGetString(name))); };
  return text(GL_RENDERER) + ", OpenGL " + text(GL_VERSION);
}

Result<std::unique_ptr<GlContext>> GlContext::create(Lane lane) {
  configure_drivers();
  constexpr std::array<EGLint, 7> version = {EGL_CONTEXT_MAJOR_VERSION,
                                             3,
                                             EGL_CONTEXT_MINOR_VERSION,
                                             3,
                                             EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                             EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                             EGL_NONE};
  std::vector<EGLDisplay> displays = displays_of(DeviceKind::card);
  // The contexts of one display take turns at its software rasteriser, and Mesa offers two displays.
  if (lane == Lane::second)
    std::ranges::copy(displays_of(DeviceKind::software), std::back_inserter(displays));
  displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr));
  for (EGLDisplay display : displays) {
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) continue;
    eglBindAPI(EGL_OPENGL_API);
    EGLContext handle = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
    if (handle == EGL_NO_CONTEXT) continue;
    auto context = std::make_unique<GlContext>(display, handle);
    if (!context->make_current()) continue;
    context->is_software_ = current_device().starts_with("llvmpipe");
    return context;
  }
  return machine_error(
      "cannot draw, because this machine offers no OpenGL 3.3 through EGL; without a graphics card, "
      "install Mesa (on Debian, libegl-mesa0 and libgl1-mesa-dri)");
}

GlContext::~GlContext() {
  // The display stays open: it is shared with every other context of the process.
  if (eglGetCurrentContext() == context_)
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display_, context_);
}

bool GlContext::make_current() const {
  return eglGetCurrentContext() == context_ ||
         eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE;
}

}  // namespace troupe
