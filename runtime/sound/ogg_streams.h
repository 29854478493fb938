#pragma once

#include <string>
#include <vector>

namespace troupe {

/// The sound of an Ogg file as files that libsndfile reads whole, in order. An Ogg file is a chain of links,
/// of which libsndfile would read only the first, and a link may also hold video. Its first sound is taken.
std::vector<std::string> ogg_sounds(std::string_view bytes);

}  // namespace troupe
