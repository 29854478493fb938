#include "tests/staging/glb_file.h"

#include <cstring>

#include "tests/support/places.h"

namespace troupe::testing {
namespace {

void require(bool holds, const std::string& rule) {
  if (!holds) throw std::runtime_error("not a valid .glb: " + rule);
}

template <class T>
T number_at(const std::string& bytes, std::size_t index) {
  require((index + 1) * sizeof(T) <= bytes.size(), "numbers lie within their view");
  T number;
  std::memcpy(&number, bytes.data() + index * sizeof(T), sizeof(T));
  return number;
}

float component_at(const std::string& bytes, int type, std::size_t index) {
  if (type == 5121) return number_at<std::uint8_t>(bytes, index);
  if (type == 5123) return number_at<std::uint16_t>(bytes, index);
  return type == 5125 ? static_cast<float>(number_at<std::uint32_t>(bytes, index))
                      : number_at<float>(bytes, index);
}

}  // namespace

std::string bytes_written(const std::function<Result<>(OutputFile&)>& write) {
  const ScratchFolder folder;
  const Result<std::unique_ptr<OutputFile>> file = OutputFile::create(folder / "out.glb");
  Result<> written = write(**file);
  if (written) written = (*file)->commit();
  if (!written) throw std::runtime_error(written.error().message);
  return read_file(folder / "out.glb");
}

GlbFile::GlbFile(const std::string& bytes) {
  const auto word = [&](std::size_t index) { return number_at<std::uint32_t>(bytes, index); };
  require(bytes.starts_with("glTF") && word(1) == 2 && word(2) == bytes.size(), "the header");
  require(word(3) % 4 == 0 && word(4) == 0x4e4f534a, "the JSON chunk");
  json = nlohmann::json::parse(bytes.substr(20, word(3)));
  buffer_ = bytes.substr(28 + word(3));
  require(word(5 + word(3) / 4) == buffer_.size() && word(6 + word(3) / 4) == 0x004e4942, "the binary chunk");
  require(json.at("buffers").at(0).at("byteLength") == buffer_.size(), "the buffer's length");
  for (std::size_t parent = 0; parent < json["nodes"].size(); ++parent) {
    for (const std::size_t child : json["nodes"][parent].value("children", nlohmann::json()))
      require(parents_.emplace(child, parent).second, "a node has one parent");
  }
  require(json.at("animations").size() == 1, "there is one animation");
  for (const nlohmann::json& channel : json["animations"][0].at("channels")) {
    if (channel.at("target").at("path") == "pointer") continue;
    const std::pair<std::size_t, std::string> target(channel.at("target").at("node"),
                                                     channel["target"].at("path"));
    require(samplers_.emplace(target, channel.at("sampler")).second, "a property has one channel");
  }
}

std::string GlbFile::view(std::size_t index) const {
  const nlohmann::json& view = json.at("bufferViews").at(index);
  const std::size_t offset = view.at("byteOffset"), length = view.at("byteLength");
  require(offset % 4 == 0 && offset + length <= buffer_.size(), "a view is aligned, and within the buffer");
  return buffer_.substr(offset, length);
}

std::vector<float> GlbFile::floats(std::size_t accessor) const {
  const nlohmann::json& source = json.at("accessors").at(accessor);
  const std::map<std::string, std::size_t> widths = {
      {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
  const std::size_t width = widths.at(source.at("type"));
  const int type = source.at("componentType");
  std::vector<float> values(width * source.at("count").get<std::size_t>());
  if (source.contains("bufferView")) {
    const std::string bytes = view(source["bufferView"]);
    const float one = !source.value("normalized", false) ? 1.0F : type == 5121 ? 255.0F : 65535.0F;
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = component_at(bytes, type, i) / one;
  }
  if (source.contains("sparse")) {
    const nlohmann::json& sparse = source["sparse"];
    const std::string places = view(sparse.at("indices").at("bufferView"));
    const std::string bytes = view(sparse.at("values").at("bufferView"));
    const int place_type = sparse["indices"].at("componentType");
    const std::size_t count = sparse.at("count");
    for (std::size_t i = 0; i < count * width; ++i) {
      const auto place = static_cast<std::size_t>(component_at(places, place_type, i / width));
      values.at(place * width + i % width) = component_at(bytes, type, i);
    }
  }
  return values;
}

std::size_t GlbFile::node(const std::string& name, std::size_t from) const {
  while (json.at("nodes").at(from).at("name") != name) ++from;
  return from;
}

const nlohmann::json& GlbFile::mesh_of(const std::string& node_name) const {
  return json.at("meshes").at(json["nodes"][node(node_name)].at("mesh").get<std::size_t>());
}

GlbFile::Keys GlbFile::keys(std::size_t node, const std::string& path) const {
  const auto found = samplers_.find({node, path});
  if (found == samplers_.end()) return {};
  const nlohmann::json& sampler = json["animations"][0].at("samplers").at(found->second);
  return {floats(sampler.at("input")), floats(sampler.at("output"))};
}

std::vector<float> GlbFile::value(std::size_t node, const std::string& path, float seconds) const {
  const auto [times, values] = keys(node, path);
  if (times.empty()) return json["nodes"][node].value(path, std::vector<float>());
  const auto width = static_cast<std::ptrdiff_t>(values.size() / times.size());
  const auto first =
      values.begin() + width * (std::ranges::upper_bound(times, seconds + 1e-4F) - times.begin() - 1);
  return {first, first + width};
}

Eigen::Isometry3f GlbFile::world(std::size_t node, float seconds) const {
  Eigen::Isometry3f frame = Eigen::Isometry3f::Identity();
  if (parents_.contains(node)) frame = world(parents_.at(node), seconds);
  if (const auto shift = value(node, "translation", seconds); !shift.empty())
    frame.translate(Eigen::Vector3f(shift.data()));
  if (const auto turn = value(node, "rotation", seconds); !turn.empty())
    frame.rotate(Eigen::Quaternionf(turn.data()));
  return frame;
}

Eigen::Vector3f GlbFile::position(const std::string& name, float seconds) const {
  return world(node(name), seconds).translation();
}

std::vector<Eigen::Vector3f> GlbFile::posed(std::size_t node, float seconds,
                                            const std::string& attribute) const {
  const nlohmann::json& holder = json["nodes"][node];
  const nlohmann::json& primitive =
      json.at("meshes").at(holder.at("mesh").get<std::size_t>()).at("primitives").at(0);
  std::vector<float> shaped = floats(primitive.at("attributes").at(attribute));
  const std::vector<float> weights = value(node, "weights", seconds);
  for (std::size_t target = 0; target < weights.size(); ++target) {
    if (weights[target] == 0) continue;
    const std::vector<float> shifts = floats(primitive.at("targets").at(target).at(attribute));
    for (std::size_t i = 0; i < shaped.size(); ++i) shaped[i] += weights[target] * shifts.at(i);
  }
  const nlohmann::json& skin = json.at("skins").at(holder.at("skin").get<std::size_t>());
  const std::vector<float> binds = floats(skin.at("inverseBindMatrices"));
  std::vector<Eigen::Matrix4f> motions;
  for (const std::size_t joint : skin.at("joints"))
    motions.emplace_back(world(joint, seconds).matrix() * Eigen::Matrix4f(&binds.at(16 * motions.size())));
  const std::vector<float> bones = floats(primitive["attributes"].at("JOINTS_0"));
  const std::vector<float> shares = floats(primitive["attributes"].at("WEIGHTS_0"));
  const float is_point = attribute == "POSITION" ? 1 : 0;
  std::vector<Eigen::Vector3f> result(shaped.size() / 3, Eigen::Vector3f::Zero());
  for (std::size_t i = 0; i < bones.size(); ++i) {
    const float* from = &shaped.at(i / 4 * 3);
    const Eigen::Vector4f to =
        motions.at(static_cast<std::size_t>(bones[i])) * Eigen::Vector4f(from[0], from[1], from[2], is_point);
    result[i / 4] += shares.at(i) * to.head<3>();
  }
  return result;
}

}  // namespace troupe::testing
