// troupe-worker: the public library, as the Python package calls it. A request is one line of JSON. So is its
// reply, whose `size` tells how many bytes of data follow the line.
//
// As a process of its own, it suits every version of Python, can be interrupted, and shares no libraries with
// whatever else the interpreter has loaded.

#include <troupe/troupe.h>

#include <iostream>
#include <nlohmann/json.hpp>
#include <span>

namespace {

using Json = nlohmann::json;
using Path = std::filesystem::path;

template <class Value>
std::optional<Value> optional_field(const Json& object, const char* name) {
  const auto found = object.find(name);
  return found == object.end() || found->is_null() ? std::nullopt : std::optional(found->get<Value>());
}

std::vector<Path> paths_of(const Json& list) {
  const auto names = list.get<std::vector<std::string>>();
  return {names.begin(), names.end()};
}

troupe::CompileOptions options_of(const Json& request) {
  const Json given = request.value("options", Json::object());
  return {.defines = given.value("defines", std::map<std::string, std::string>()),
          .include_folders = paths_of(given.value("include", Json::array())),
          .seed = optional_field<std::uint64_t>(given, "seed"),
          .avatar = optional_field<std::string>(given, "avatar"),
          .root = optional_field<std::string>(given, "root"),
          .estimate_speech = given.value("quick", false),
          .home = {},
          .basic_voices = optional_field<std::string>(given, "voices") == "basic",
          .scene = optional_field<std::string>(given, "scene"),
          .allowed = given.value("allow", std::vector<std::string>())};
}

Json listed(const std::vector<troupe::Diagnostic>& diagnostics) {
  Json list = Json::array();
  for (const troupe::Diagnostic& each : diagnostics)
    list.emplace_back(Json::parse(each.json))["text"] = each.text;
  return list;
}

Json outline_of(const troupe::Program& program) {
  return {{"name", program.name()},
          {"duration", program.duration()},
          {"fps", program.frame_rate()},
          {"actors", program.actors()},
          {"scenes", program.scenes()}};
}

class Worker {
 public:
  /// What is not JSON goes to `data`.
  Json answer(const Json& request, std::string& data) {
    const std::string call = request.at("call");
    if (call == "check") return check(request);
    if (call == "compile") return compile(request, data);
    if (call == "perform") return perform(request);
    if (call == "poses") return poses(request, data);
    throw std::invalid_argument("there is no call '" + call + "'");
  }

 private:
  static Json check(const Json& request) {
    const auto text = optional_field<std::string>(request, "text");
    const std::vector<Path> files = paths_of(request.at("files"));
    return {{"diagnostics", listed(text ? troupe::check_text(*text, options_of(request), files.at(0))
                                        : troupe::check_files(files, options_of(request)))}};
  }

  Json compile(const Json& request, std::string& data) {
    const auto text = optional_field<std::string>(request, "text");
    const Path file = paths_of(request.at("files")).at(0);
    const troupe::Compilation compiled = text ? troupe::compile_text(*text, options_of(request), file)
                                              : troupe::compile_file(file, options_of(request));
    program_ = compiled.program;
    Json reply = {{"diagnostics", listed(compiled.diagnostics)}};
    if (!program_) return reply;
    reply["program"] = outline_of(*program_);
    if (const auto folder = optional_field<std::string>(request, "folder")) data = program_->to_json(*folder);
    return reply;
  }

  /// Of the program that was compiled last.
  Json perform(const Json& request) {
    performance_.emplace(program_.value(), troupe::PerformanceOptions{
                                               .idle = request.at("idle"),
                                               .in_place = request.at("in_place"),
                                               .liveliness = optional_field<float>(request, "liveliness")});
    Json reply = {{"program", outline_of(performance_->program())}, {"shapes", troupe::arkit_names()}};
    for (const troupe::JointInfo& joint : troupe::joints()) {
      reply["joints"].push_back(joint.name);
      reply["parents"].push_back(joint.parent ? static_cast<int>(*joint.parent) : -1);
    }
    return reply;
  }

  /// A row of floats for each time: the joints' positions, their rotations, FAPs, BAPs and ARKit's weights.
  Json poses(const Json& request, std::string& data) const {
    const troupe::Performance& performance = performance_.value();
    const std::string actor = request.at("actor");
    std::optional<std::vector<double>> times = optional_field<std::vector<double>>(request, "times");
    if (!times) times = performance.frame_times(optional_field<double>(request, "fps"));
    const auto append = [&](std::span<const float> values) {
      data.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
    };
    for (const double time : *times) {
      const troupe::Pose pose = performance.pose_at(actor, time);
      for (const troupe::JointPose& joint : pose.joints) append(joint.position);
      for (const troupe::JointPose& joint : pose.joints) append(joint.rotation);
      append(pose.faps);
      append(pose.baps);
      append(troupe::arkit_weights(pose));
    }
    return {{"times", *times}};
  }

  std::optional<troupe::Program> program_;
  std::optional<troupe::Performance> performance_;
};

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  Worker worker;
  for (std::string line; std::getline(std::cin, line);) {
    Json reply;
    std::string data;
    try {
      reply = worker.answer(Json::parse(line), data);
    } catch (const std::invalid_argument& error) {
      reply = {{"wrong", error.what()}};
    } catch (const Json::exception& error) {
      reply = {{"wrong", error.what()}};
    } catch (const std::exception& error) {
      reply = {{"failure", error.what()}};
    }
    reply["size"] = data.size();
    std::cout << reply.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n' << data << std::flush;
  }
}
