#include "player/serve/session.h"

/// The requests that are made for web pages.
namespace troupe::live {

Result<> Session::view(Fields& fields, const Json& id) {
  constexpr EnumNames<ShotKind, 3> camera_names = {{"wide", "medium", "close"}};
  ViewWish wish{fields.choice_of("camera", fields.text("camera"), camera_names),
                actor_of(fields, fields.text("actor"))};
  if (const std::optional<double> aspect = fields.number("aspect", 0.1, 10))
    wish.aspect_percent = static_cast<int>(std::lround(100 * *aspect));
  if (wish.actor && !stage_.now().program().actors[wish.actor->index].has_body)
    fields.fail("a narrator cannot be filmed");
  const bool is_on = fields.flag("on").value_or(true);
  if (Result<> read = fields.finish(); !read) return read;
  post_ok(id);
  outbox_->watch(stage_.view(), is_on ? std::optional(wish) : std::nullopt);
  return {};
}

Result<> Session::chat(Fields& fields, const Json& id) {
  constexpr std::size_t most_bytes = 10'000;
  constexpr std::size_t most_in_a_frame = 100;
  std::optional<std::string> text = fields.text("text");
  if (!text || text->size() > most_bytes) fields.fail("'text' must be a text of at most 10,000 bytes");
  if (Result<> read = fields.finish(); !read) return read;
  const bool is_read = stage_.chat_readers > 0;
  bool has_room = true;
  stage_.edit_next_events([&](FrameEvents& events) {
    has_room = !events.chat || events.chat->size() < most_in_a_frame;
    if (is_read && has_room) add_events(events.chat, {std::move(*text)});
  });
  if (!has_room) return Error{"too many lines of chat have come at once"};
  post_ok(id, {{"read", is_read}});
  return {};
}

}  // namespace troupe::live
