#pragma once

#include <gmock/gmock.h>

#include "compiler/editor/query.h"
#include "compiler/editor/uri.h"
#include "tests/support/places.h"

namespace troupe::editor {

/// A project in a folder of the test's own.
class Bench : public ::testing::Test {
 protected:
  std::string uri(const Path& name) const { return uri_of_path(folder / name); }

  const Document& open(const Path& name, std::string text) {
    project.put(uri(name), std::make_shared<const TextBuffer>(std::move(text)), ++version);
    return *project.find(uri(name));
  }

  /// Opens a text with the cursor where its `|` is.
  Query ask(const Path& name, std::string text) {
    const std::size_t offset = text.find('|');
    const Document& document = open(name, text.erase(offset, 1));
    return {project, document, document.buffer->position_of(offset)};
  }

  testing::ScratchFolder folder;
  Disk disk;
  Toolchain tools{{.stdlib = testing::source_folder() / "stdlib", .defines = {{"shop", "Ada's"}}},
                  {Code::library_fallback},
                  disk};
  Project project{tools, folder.path()};
  std::int64_t version = 0;
};

inline std::string in_track(const std::string& actions) {
  return "<ABML><BodyAnimationTrack>" + actions + "</BodyAnimationTrack></ABML>";
}

}  // namespace troupe::editor
