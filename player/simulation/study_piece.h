#pragma once

#include "player/export/piece_file.h"
#include "player/simulation/findings.h"

/// The content of a piece of a study is a series of records: a tag, a length in four bytes, and that many
/// bytes. Numbers are little-endian, and figures keep all their bits.
namespace troupe {

/// A record of text for one of the first run's files.
void write_text_record(OutputFile& piece, ResultFile file, std::string_view text);

/// The outline goes only into the piece that has the first run.
void write_findings(OutputFile& piece, const Findings& findings, Portion runs);

/// Adds a piece to `findings`, which hold those before it, and hands the first run's files to `write`.
Result<> read_study_piece(std::istream& input, std::int64_t content_bytes, const PieceLabel& label,
                          Findings& findings, const ResultWriter& write);

}  // namespace troupe
