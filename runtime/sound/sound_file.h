#pragma once

#include <string>
#include <string_view>

#include "runtime/base/output_file.h"
#include "runtime/sound/soundtrack.h"

namespace troupe {

/// Decodes a recording (WAV, FLAC, Ogg, MP3, AIFF, ...), told by its content, and mixes its channels to one.
/// Where two are to be kept, a stereo recording also has its side.
Result<Sound> read_sound(std::string_view bytes, Channels kept = Channels::mono);

/// Writes the samples from `sample_at(from)` up to `sample_at(to)` as a 16-bit WAV file at
/// `soundtrack_rate`; past WAV's 4 GiB, in its RF64 form. The caller commits `file`.
Result<> write_wav(Soundtrack& soundtrack, Time from, Time to, OutputFile& file);

/// The same samples as a FLAC file.
Result<std::string> flac_of(Soundtrack& soundtrack, Time from, Time to);

/// Samples from -1 to 1 as 16 bits each, little-endian.
std::string pcm_of(std::span<const float> samples);

/// What `write_wav` puts before this many samples of each channel.
std::string wav_header(std::uint64_t sample_count, Channels channels = Channels::mono);

}  // namespace troupe
