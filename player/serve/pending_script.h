#pragma once

#include <mutex>
#include <set>
#include <span>
#include <stop_token>

#include "runtime/program/program.h"

namespace troupe::live {

/// Counts the requests of all clients, in the order in which they were read.
enum class RequestNumber : std::uint64_t {};

/// A script that a client has sent and that is not on the stage yet: it waits its turn, or its speech is
/// being synthesised. Any thread may stop it.
class PendingScript {
 public:
  /// `actors` are all whom it may be for.
  PendingScript(RequestNumber number, std::set<Id<Actor>> actors)
      : number_(number), actors_(std::move(actors)) {}

  RequestNumber number() const { return number_; }

  /// Once all its actors have been stopped, the whole script is cancelled.
  void stop(std::span<const Id<Actor>> actors) {
    const std::scoped_lock lock(mutex_);
    for (const Id<Actor> actor : actors) {
      if (actors_.erase(actor) > 0) stopped_.push_back(actor);
    }
    if (actors_.empty()) cancel();
  }

  std::vector<Id<Actor>> stopped() const {
    const std::scoped_lock lock(mutex_);
    return stopped_;
  }

  void cancel() { cancellation_.request_stop(); }
  std::stop_token cancellation() const { return cancellation_.get_token(); }

 private:
  RequestNumber number_;
  mutable std::mutex mutex_;
  std::set<Id<Actor>> actors_;
  std::vector<Id<Actor>> stopped_;
  std::stop_source cancellation_;
};

}  // namespace troupe::live
