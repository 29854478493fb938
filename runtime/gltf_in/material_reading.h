#pragma once

#include "runtime/gltf_in/texture_reading.h"
#include "runtime/gltf_in/toon_reading.h"

namespace troupe::gltf {

/// Reads each of a file's materials once, and adds their pictures to a body.
class MaterialReader {
 public:
  MaterialReader(Document& document, RiggedBody& body)
      : document_(document), body_(body), textures_(document, body), toons_(document.root(), textures_) {}
  MaterialReader(const MaterialReader&) = delete;
  MaterialReader& operator=(const MaterialReader&) = delete;

  /// With no `reference`, it is plain white.
  const PlacedMaterial& read(const JsonView& reference);

 private:
  PlacedMaterial read_anew(const JsonView& json, std::size_t number);
  void read_base(const JsonView& json, PlacedMaterial& placed);
  void read_glow(const JsonView& json, PlacedMaterial& placed);
  void read_finish(const JsonView& json, PlacedMaterial& placed);

  /// Warns once, however many materials have the same lack.
  void omit(std::string sentence);

  Document& document_;
  RiggedBody& body_;
  TextureReader textures_;
  ToonReader toons_;
  PlacedMaterial plain_;
  std::map<std::size_t, PlacedMaterial> materials_;
};

}  // namespace troupe::gltf
