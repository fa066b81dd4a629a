#pragma once

#include "fanpose/body/joint_offsets.h"
#include "fanpose/body/layout.h"
#include "fanpose/body/skeleton.h"

namespace fanpose {

/// The learned description of a body, which does not depend on the detector or the cameras.
struct PoseModel {
  Skeleton skeleton;
  PairwiseJointPrior prior;
  JointOffsets offsets;
};

}  // namespace fanpose
