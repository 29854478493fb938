#pragma once

#include <set>

#include "runtime/social/roles/situation.h"

namespace troupe::roles {

/// Something that has just been said, told or done, and that no behaviour has answered yet.
struct News {
  std::uint64_t serial = 0;
  Words fact;                        ///< For a speech, only the speaker.
  std::optional<std::string> heard;  ///< As `heard_form` gives it.
  Time age{};                        ///< It grows only while the actor is free to answer.
};

/// All that one actor takes to be so.
struct Beliefs {
  Words in_sight;                ///< People, nearest first.
  std::vector<Words> perceived;  ///< Types and others' roles. They are worked out afresh at each step.
  std::vector<Words> learnt;     ///< In the order of learning.
  std::vector<News> news;
  std::map<std::string, std::vector<Rating>> by_type;    ///< The scores that each thing's types give it.
  std::map<std::string, std::vector<Rating>> by_person;  ///< Those that are remembered, which come first.

  double score_of(const std::string& who, std::string_view value) const;

  /// A sentence for each.
  std::vector<std::string> listed() const;
};

using Bindings = std::map<std::string, std::string>;

/// One way in which conditions hold.
struct Match {
  Bindings bindings;
  std::set<std::uint64_t> news;  ///< The serials of what it rests on.
};

/// The word itself, or what it stands for. A variable that is not bound gives nothing.
std::optional<std::string> meaning_of(const std::string& word, const Bindings& bindings);

/// Binds what is needed for the two to be the same, or returns false.
bool unify(const Words& pattern, const Words& fact, Bindings& bindings);

/// Finds the ways in which conditions hold, with a bound on its work.
class Matcher {
 public:
  Matcher(const Beliefs& beliefs, const Situation& situation, Time waited)
      : beliefs_(beliefs), situation_(situation), waited_(waited) {}

  /// They are tried in order. With none, `failed` is the condition that ruled out the last.
  std::vector<Match> matches(std::span<const Condition> conditions, const Bindings& given);

  const Condition* failed() const { return failed_; }

  /// Whether that condition was tried on the people in sight.
  bool has_looked() const { return has_looked_; }

  /// After which it finds nothing.
  bool is_exhausted() const { return work_left_ < 0; }

 private:
  void extend(const Condition& condition, const Match& match, std::vector<Match>& found);
  void extend_by_fact(const Condition& condition, const Match& match, std::vector<Match>& found);
  bool holds_of(const Condition& condition, const std::string& who, const Bindings& bindings) const;

  const Beliefs& beliefs_;
  const Situation& situation_;
  Time waited_;
  const Condition* failed_ = nullptr;
  bool has_looked_ = false;
  std::int64_t work_left_ = 1'000'000;
};

}  // namespace troupe::roles
