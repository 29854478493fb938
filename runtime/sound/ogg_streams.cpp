#include "runtime/sound/ogg_streams.h"

#include <ogg/ogg.h>
#include <cstdint>
#include <utility>

namespace troupe {
namespace {

constexpr std::string_view ogg_flac_label = "\177FLAC";

std::string_view text_of(const unsigned char* bytes, long length) {
  return {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(length)};
}

bool begins_sound(std::string_view body) {
  return body.starts_with("\1vorbis") || body.starts_with("OpusHead") || body.starts_with(ogg_flac_label) ||
         body.starts_with("Speex");
}

}  // namespace

std::vector<std::string> ogg_sounds(std::string_view bytes) {
  ogg_sync_state pages;
  ogg_sync_init(&pages);
  if (char* room = ogg_sync_buffer(&pages, std::ssize(bytes)))
    ogg_sync_wrote(&pages, static_cast<long>(bytes.copy(room, bytes.size())));
  std::vector<std::string> sounds;
  constexpr std::int64_t no_stream = INT64_MAX;
  std::int64_t serial = no_stream;
  bool is_flac = false;
  bool was_beginning = false;
  ogg_page page;
  while (const int found = ogg_sync_pageout(&pages, &page)) {
    if (found < 0) continue;
    std::string_view body = text_of(page.body, page.body_len);
    // A link opens with the first page of each of its streams.
    const bool begins = ogg_page_bos(&page) != 0;
    if (!std::exchange(was_beginning, begins) && begins) serial = no_stream;
    if (begins && serial == no_stream && begins_sound(body)) {
      serial = ogg_page_serialno(&page);
      sounds.emplace_back();
      is_flac = body.starts_with(ogg_flac_label);
      // After a header of nine bytes, FLAC's packets joined together are a FLAC file.
      if (is_flac) body.remove_prefix(std::min<std::size_t>(body.size(), 9));
    }
    if (ogg_page_serialno(&page) != serial) continue;
    if (!is_flac) sounds.back() += text_of(page.header, page.header_len);
    sounds.back() += body;
  }
  ogg_sync_clear(&pages);
  return sounds;
}

}  // namespace troupe
