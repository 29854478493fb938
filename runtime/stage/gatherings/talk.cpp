#include "runtime/stage/gatherings/talk.h"

#include "runtime/speech/formatting.h"
#include "runtime/speech/prompt.h"
#include "runtime/stage/act_emotions.h"

namespace troupe::gatherings {
namespace {

using social::Category;

/// Seconds of a silent turn, at the least; it may be half as long again.
constexpr social::PerCategory<float> turn_lengths = {
    {2.4F, 2.8F, 1.7F, 3.0F, 3.4F, 3.4F, 2.0F, 2.0F, 2.0F, 2.5F, 2.7F, 2.9F}};

constexpr float brevity_in_meetings = 0.75F;

/// Of the costs by which a phrase is chosen, a throw of the dice adds up to 1.
struct Phrasing {
  float repeating = 2.5F;
  float keeping_to_topic = -2;
  float changing_topic = 0.3F;
  float replying = -1e4F;  ///< With a phrase that is made for it, however worn.
  float replying_on_topic = -2e4F;
  float replying_to_nothing = 1e4F;
  Time fresh = std::chrono::seconds(12);  ///< For how long a remark can be replied to.
  Time for_a_client = std::chrono::seconds(6);
  std::size_t most_told = 8;
  std::size_t most_kept = 200;
};
constexpr Phrasing phrasing;

float cost_of(const Phrase& phrase, const Remark* last, bool is_aside) {
  const bool is_on_topic = last != nullptr && !phrase.topic.empty() && phrase.topic == last->topic;
  if (!is_reply(phrase))
    return is_on_topic ? phrasing.keeping_to_topic : phrase.topic.empty() ? 0 : phrasing.changing_topic;
  if (last == nullptr || is_aside || !phrase.after[last->category]) return phrasing.replying_to_nothing;
  if (phrase.topic.empty()) return phrasing.replying;
  return is_on_topic ? phrasing.replying_on_topic : phrasing.replying_to_nothing;
}

/// Syllables in runs, with a breath between them.
SpeechTiming babble(Time length, Dice& dice) {
  using enum Viseme;
  constexpr std::array consonants = {pp, ff, dd, dd, kk, ss, nn, nn, rr, th, ch};
  constexpr std::array vowels = {aa, aa, e, e, ih, oh, ou};
  SpeechTiming timing;
  const auto add = [&](Viseme viseme, float least, float most) {
    const Time start = timing.length;
    timing.length += from_seconds(dice.between(least, most));
    timing.visemes.push_back({viseme, start, timing.length});
  };
  const auto one_of = [&](const auto& visemes) {
    return visemes[static_cast<std::size_t>(dice.roll() * static_cast<float>(visemes.size()))];
  };
  add(sil, 0.1F, 0.15F);
  for (int syllables = 0; timing.length < length; ++syllables) {
    add(one_of(consonants), 0.06F, 0.09F);
    add(one_of(vowels), 0.1F, 0.19F);
    if (syllables < 4 || !dice.chance(0.2F)) continue;
    add(sil, 0.2F, 0.35F);
    syllables = 0;
  }
  add(sil, 0.1F, 0.15F);
  return timing;
}

}  // namespace

std::vector<Remark> Talk::heard_by(Id<Actor> actor) const {
  std::vector<Remark> heard;
  for (auto each = said_.rbegin(); each != said_.rend() && heard.size() < phrasing.most_told; ++each) {
    if (std::ranges::count(each->heard_by, actor) > 0) heard.insert(heard.begin(), *each);
  }
  return heard;
}

void Talk::choose_phrase(std::size_t speaker, const People& hearers, Remark& remark) {
  constexpr std::string_view you = "{you}";
  const std::vector<Phrase>& phrases = attendees_.gathering.phrases;
  const std::vector<Remark> heard = heard_by(remark.by);
  const bool is_shared = !heard.empty() && heard.back().time + phrasing.fresh > attendees_.editor.now() &&
                         std::ranges::count(heard.back().heard_by, remark.to.front()) > 0;
  const Remark* last = is_shared ? &heard.back() : nullptr;
  // A reply is to the one who spoke, or to everyone.
  const bool is_aside = last != nullptr && std::ranges::count(remark.to, last->by) == 0;
  std::optional<std::size_t> chosen;
  float least = HUGE_VALF;
  for (std::size_t i = 0; i < phrases.size(); ++i) {
    if (phrases[i].category != remark.category ||
        (hearers.size() > 1 && phrases[i].text.find(you) != std::string::npos))
      continue;
    const float cost = cost_of(phrases[i], last, is_aside) +
                       phrasing.repeating * static_cast<float>(uses_[i]) +
                       attendees_.dice(speaker, "talk").roll();
    if (cost < least) std::tie(least, chosen) = std::pair(cost, i);
  }
  if (!chosen) return;
  ++uses_[*chosen];
  remark.text = phrases[*chosen].text;
  remark.topic = phrases[*chosen].topic.empty() && last != nullptr ? last->topic : phrases[*chosen].topic;
  const std::string& name = attendees_.member(hearers.front()).person.name;
  for (std::size_t at = 0; (at = remark.text.find(you, at)) != std::string::npos; at += name.size())
    remark.text.replace(at, you.size(), name);
}

void Talk::ask(std::int64_t act, std::size_t speaker, const People& hearers, const social::ActPart& part) {
  Order& order = orders_[act] = {speaker, {.by = attendees_.actor_id(speaker), .category = part.category}};
  for (const std::size_t hearer : hearers) order.remark.to.push_back(attendees_.actor_id(hearer));
  if (voices_ == nullptr || attendees_.gathering.cast[speaker].voice.empty()) {
    order.speech = voiced(order);
    return;
  }
  choose_phrase(speaker, hearers, order.remark);
  if (!asks_clients_) return;
  order.awaited_until = attendees_.editor.now() + phrasing.for_a_client;
  wanted_.push_back({act, order.remark, part.success, heard_by(order.remark.by)});
}

bool Talk::give_words(std::int64_t act, std::string text) {
  const auto found = orders_.find(act);
  if (found == orders_.end() || !found->second.awaited_until || found->second.speech) return false;
  found->second.awaited_until.reset();
  found->second.remark.text = std::move(text);
  return true;
}

std::optional<SpeechAction> Talk::voiced(const Order& order) {
  const Category category = order.remark.category;
  SpeechAction speech{.listeners = order.remark.to, .act = std::string(social::category_names[category])};
  const std::string& voice = attendees_.gathering.cast[order.speaker].voice;
  if (!order.remark.text.empty() && has_words(order.remark.text, voice, false)) {
    SpeechRequest request = attendees_.actor(order.speaker).speaker.request_for(order.remark.text, voice);
    read_formatting(request);
    if (request.emotions.empty()) request.emotions = emotions_of_act(category);
    if (!attendees_.editor.is_voiced(request)) return std::nullopt;
    Result<SpeechTiming> timing = voices_->time(request);
    if (timing) {
      speech.request = std::move(request);
      speech.timing = std::move(*timing);
      return speech;
    }
    if (status_) status_ = timing.error();
    attendees_.note(order.speaker, roles::Happening::fails, "to speak aloud", timing.error().message);
  }
  Dice& dice = attendees_.dice(order.speaker, "talk");
  const float pace = attendees_.is_meeting() ? brevity_in_meetings : 1;
  speech.timing = babble(from_seconds(turn_lengths[category] * pace * dice.between(1, 1.5F)), dice);
  return speech;
}

void Talk::prepare() {
  for (auto& [act, order] : orders_) {
    if (!order.speech && (!asks_clients_ || order.awaited_until <= attendees_.editor.now()))
      order.speech = voiced(order);
  }
}

const SpeechAction* Talk::speech_of(std::int64_t act) const {
  const std::optional<SpeechAction>& speech = orders_.at(act).speech;
  return speech ? &*speech : nullptr;
}

void Talk::close(std::int64_t act, const People& audience) {
  auto order = orders_.extract(act);
  if (!order || audience.empty()) return;
  for (const std::size_t person : audience)
    order.mapped().remark.heard_by.push_back(attendees_.actor_id(person));
  note(std::move(order.mapped().remark));
}

void Talk::note(Remark remark) {
  remark.time = attendees_.editor.now();
  said_.push_back(std::move(remark));
  if (said_.size() > phrasing.most_kept) said_.pop_front();
}

}  // namespace troupe::gatherings
