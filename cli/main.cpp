#include "cli/commands.h"

int main(int argc, char** argv) {
  return troupe::run({argv, static_cast<std::size_t>(argc)}, nullptr, nullptr, nullptr);
}
