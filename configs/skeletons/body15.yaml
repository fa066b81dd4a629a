# The 15 joints of HumanEva. A parent comes before its children, and l_ and r_ mark the two sides.
#   bone:  the distance to the parent, as a share of an adult's stature
#   mocap: what motion files call the joint, for fit-layout; an ASF bone stands for its far end
#   mean_of, towards: how fit-layout places a joint that motion files lack or define differently
spine: [pelvis, thorax]
joints:
  - {name: pelvis, mean_of: [l_hip, r_hip]}
  - {name: thorax, parent: pelvis, bone: 0.29, mean_of: [l_shoulder, r_shoulder]}
  - {name: l_shoulder, parent: thorax, bone: 0.10, mocap: [lclavicle, LeftShoulder, lShldr]}
  - {name: l_elbow, parent: l_shoulder, bone: 0.165, mocap: [lhumerus, LeftElbow, lForeArm]}
  - {name: l_wrist, parent: l_elbow, bone: 0.145, mocap: [lwrist, LeftWrist, lHand]}
  - {name: r_shoulder, parent: thorax, bone: 0.10, mocap: [rclavicle, RightShoulder, rShldr]}
  - {name: r_elbow, parent: r_shoulder, bone: 0.165, mocap: [rhumerus, RightElbow, rForeArm]}
  - {name: r_wrist, parent: r_elbow, bone: 0.145, mocap: [rwrist, RightWrist, rHand]}
  - {name: l_hip, parent: pelvis, bone: 0.055, mocap: [lhipjoint, LeftHip, lThigh]}
  - {name: l_knee, parent: l_hip, bone: 0.24, mocap: [lfemur, LeftKnee, lShin]}
  - {name: l_ankle, parent: l_knee, bone: 0.235, mocap: [ltibia, LeftAnkle, lFoot]}
  - {name: r_hip, parent: pelvis, bone: 0.055, mocap: [rhipjoint, RightHip, rThigh]}
  - {name: r_knee, parent: r_hip, bone: 0.24, mocap: [rfemur, RightKnee, rShin]}
  - {name: r_ankle, parent: r_knee, bone: 0.235, mocap: [rtibia, RightAnkle, rFoot]}
  - {name: head_top, parent: thorax, bone: 0.185, towards: [head, Head]}
