// usage: count_people RECORDING OUT

#include <cstdio>

#include "fanpose/pipeline/detect.h"

int main(int count, char** arguments) try {
  if (count != 3) throw std::invalid_argument("usage: count_people RECORDING OUT");
  const fanpose::BatchSummary batch = fanpose::detect(
      {.recordings = {arguments[1]}, .output = arguments[2], .settings = fanpose::Settings::load()});
  std::printf("%zu frames with a person\n", batch.finished.frames_with_person);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
