#pragma once

#include <map>

#include "compiler/source/diagnostics.h"

namespace troupe {

/// Warnings that a generated file can earn hundreds of times. Each is given once, where it first applies.
class Remarks {
 public:
  void add(Code code, const Span& span, std::string message) {
    ++remarks_.try_emplace(std::move(message), Remark{code, span}).first->second.count;
  }

  void report(Diagnostics& diagnostics) const {
    for (const auto& [message, remark] : remarks_) {
      diagnostics.report(
          remark.code, remark.span,
          remark.count == 1 ? message : message + " (" + std::to_string(remark.count) + " places)");
    }
  }

 private:
  struct Remark {
    Code code;
    Span span;
    std::size_t count = 0;
  };

  std::map<std::string, Remark> remarks_;
};

}  // namespace troupe
