#include "player/render/studio.h"

#include <GL/glcorearb.h>

namespace troupe {
namespace {

constexpr std::string_view studio_vertex = R"(
uniform vec3 corner_ray, ray_across, ray_down;
out vec3 ray;
out vec2 place;
void main() {
  place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  ray = corner_ray + place.x * ray_across + place.y * ray_down;
  gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);
})";

// Colours here are sRGB: they are what is seen, not what is lit.
constexpr std::string_view studio_fragment = R"(
uniform vec3 eye, floor_colour, haze_colour, sky_colour;
in vec3 ray;
in vec2 place;
out vec4 colour;
void main() {
  float rise = ray.y * inversesqrt(dot(ray, ray));
  float drop = max(-rise, 1e-4);
  vec2 on_floor = eye.xz + ray.xz * (eye.y / max(-ray.y, 1e-4));
  vec2 blur = fwidth(on_floor) + 0.004;
  vec2 joints = max(1.0 - abs(fract(on_floor) - 0.5) / blur, 0.0) * (0.006 / blur);
  float clear = drop * drop / (drop * drop + 0.006 * eye.y * eye.y + 1e-4);
  vec3 ground = floor_colour * (1.0 - 0.13 * clear * max(joints.x, joints.y));
  float high = max(rise + 0.05, 0.0);
  vec3 seen = mix(mix(haze_colour, sky_colour, high * high / (high * high + 0.05)), ground, clear);
  vec2 off_centre = place - 0.5;
  seen *= 1.0 - vec3(0.26, 0.23, 0.19) * dot(off_centre, off_centre);
  // An ordered dither keeps the slow gradients from banding.
  float dither = fract(dot(gl_FragCoord.xy, vec2(0.5, 0.25))) - 0.375;
  colour = vec4(seen + dither / 255.0, 1.0);
})";

Vector3 shares_of(Colour colour) {
  const auto share = [&](int shift) { return static_cast<float>(colour.code >> shift & 255) / 255; };
  return {share(16), share(8), share(0)};
}

void set_backdrop_colours(const Shader& shader, const Lights& lights) {
  const Lighting& set = lights.set;
  const Vector3 floor(0.925F, 0.875F, 0.810F);
  const Vector3 on_floor = (set.sky + set.to_key.y() * set.key).array().min(1.0F).pow(1 / 2.2F);
  shader.set("floor_colour", lights.is_studio ? floor : Vector3(floor.cwiseProduct(on_floor)));
  shader.set("haze_colour", lights.is_studio ? Vector3(0.880F, 0.915F, 0.940F) : shares_of(set.horizon));
  shader.set("sky_colour", lights.is_studio ? Vector3(0.660F, 0.785F, 0.900F) : shares_of(set.zenith));
}

}  // namespace

Result<Studio> Studio::create() {
  const Result<Shader> shader = Shader::link({studio_vertex}, {studio_fragment});
  if (!shader) return shader.error();
  return Studio(*shader);
}

Studio::Studio(Shader shader) : shader_(shader) { glGenVertexArrays(1, &no_vertices_); }

const Image& Studio::seen_in(const View& view, const Lights& lights, const Canvas& canvas) {
  if (view_ == view) return image_;
  view_ = view;
  if (lights.background) return image_ = plain_image(view.size, lights.background->code);
  const Vector3 corner = view.ray(0, 0);
  shader_.use();
  set_backdrop_colours(shader_, lights);
  // The floor repeats every metre.
  shader_.set("eye", Vector3(std::fmod(view.eye.x(), 1.0F), view.eye.y(), std::fmod(view.eye.z(), 1.0F)));
  shader_.set("corner_ray", corner);
  shader_.set("ray_across", Vector3(view.ray(static_cast<float>(view.size.width), 0) - corner));
  shader_.set("ray_down", Vector3(view.ray(0, static_cast<float>(view.size.height)) - corner));
  glBindVertexArray(no_vertices_);
  canvas.paint_flat([] { glDrawArrays(GL_TRIANGLES, 0, 3); }, image_);
  return image_;
}

}  // namespace troupe
