#pragma once

#include <deque>

#include "runtime/speech/voices.h"
#include "runtime/stage/gatherings/attendees.h"

namespace troupe::gatherings {

/// Something that is said, or is about to be.
struct Remark {
  Id<Actor> by;
  std::vector<Id<Actor>> to;
  social::Category category = social::Category::show_solidarity;
  std::string text;
  std::string topic;
  std::vector<Id<Actor>> heard_by;  ///< All who were there for it, the speaker included.
  Time time{};
};

/// An act for which a client may supply the words.
struct WordsWanted {
  std::int64_t act = 0;
  Remark remark;  ///< With the phrase that is said if no words come.
  double success = 0;
  std::vector<Remark> before;  ///< What the speaker has lately heard or said, the latest last.
};

/// Finds what people say: phrases or a client's words where they have voices, and else only the moving of
/// lips.
class Talk {
 public:
  /// With no `voices`, all are silent.
  Talk(const Attendees& attendees, const Voices* voices) : attendees_(attendees), voices_(voices) {}

  /// Begins to look for the words of an act, which has that number.
  void ask(std::int64_t act, std::size_t speaker, const People& hearers, const social::ActPart& part);
  /// Has them voiced, where no client is still awaited. That may take long, so it is done between ticks.
  void prepare();
  const SpeechAction* speech_of(std::int64_t act) const;
  /// The act is being spoken before those people; with none, it has been dropped.
  void close(std::int64_t act, const People& audience = {});
  /// Of a line from outside the gathering, so that what follows fits it.
  void note(Remark remark);

  void ask_clients(bool asks) { asks_clients_ = asks; }
  std::vector<WordsWanted> take_wanted() { return std::exchange(wanted_, {}); }
  /// False where no such act is waiting for words.
  bool give_words(std::int64_t act, std::string text);

  /// The first failure of a voice.
  const Result<>& status() const { return status_; }

 private:
  struct Order {
    std::size_t speaker = 0;
    Remark remark;
    std::optional<Time> awaited_until;
    std::optional<SpeechAction> speech;
  };

  std::vector<Remark> heard_by(Id<Actor> actor) const;
  void choose_phrase(std::size_t speaker, const People& hearers, Remark& remark);
  /// Nothing while its line is being synthesised.
  std::optional<SpeechAction> voiced(const Order& order);

  const Attendees& attendees_;
  const Voices* voices_;
  std::map<std::int64_t, Order> orders_;
  std::deque<Remark> said_;
  std::map<std::size_t, int> uses_;  ///< By phrase.
  bool asks_clients_ = false;
  std::vector<WordsWanted> wanted_;
  Result<> status_;
};

}  // namespace troupe::gatherings
