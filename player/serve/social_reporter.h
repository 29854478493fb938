#pragma once

#include "player/serve/stage.h"

namespace troupe::live {

/// The streams that are of the whole stage, and not of one actor.
enum class Topic : std::uint8_t { acts, group, attitudes, program, words, chat };
inline constexpr EnumNames<Topic, 6> topic_names = {
    {"acts", "group", "attitudes", "program", "words", "chat"}};

/// Writes the messages of the topics that one client has subscribed to.
class SocialReporter {
 public:
  /// The files of a program are named from `folder`.
  explicit SocialReporter(const Path& folder) : folder_(real_path(folder)) {}

  /// Gives the lines with which the streams that are turned on begin.
  std::string change(std::span<const Topic> topics, bool on, const StageFrame& now);

  /// The messages for a frame. While later frames are waiting, only the acts are sent, with the other topics
  /// about once in 100 frames.
  std::string lines_of(const StageFrame& frame, bool is_latest);

 private:
  std::string acts_of(const StageFrame& frame);
  std::string wanted_words_of(const StageFrame& frame) const;
  std::string chat_of(const StageFrame& frame) const;
  std::string view_of(const StageFrame& frame);
  std::string program_line(const StageFrame& frame) const;

  Path folder_;
  EnumArray<Topic, bool, 6> on_{};
  std::int64_t heard_ = -1;  ///< The last frame whose acts were told.
  StageFrame viewed_;        ///< Holds what was last sent of each of the other streams.
};

}  // namespace troupe::live
