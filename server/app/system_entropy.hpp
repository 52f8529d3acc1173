// The system's secure source of random numbers.
#pragma once

#include <stdexcept>

#include <sodium.h>

#include "server/system/secrets.hpp"

namespace kono::app {

class SystemEntropy final : public secrets::Entropy {
 public:
  SystemEntropy() {
    if (sodium_init() < 0) throw std::runtime_error{"This system has no secure source of random numbers."};
  }

  result_type operator()() override {
    result_type bits = 0;
    randombytes_buf(&bits, sizeof bits);
    return bits;
  }
};

}  // namespace kono::app
