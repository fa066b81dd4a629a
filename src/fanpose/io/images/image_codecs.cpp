#include "fanpose/io/images/image_codecs.h"

extern "C" const fanpose::ImageCodecs fanpose_image_codecs = {
    cv::imdecode, cv::imencode};  // NOLINT(readability-identifier-naming)
