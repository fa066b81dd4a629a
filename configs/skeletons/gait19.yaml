# body15.yaml with heels and big toes, for gait. That file explains the entries.
spine: [pelvis, thorax]
joints:
  - {name: pelvis}
  - {name: thorax, parent: pelvis, bone: 0.29}
  - {name: l_shoulder, parent: thorax, bone: 0.10}
  - {name: l_elbow, parent: l_shoulder, bone: 0.165}
  - {name: l_wrist, parent: l_elbow, bone: 0.145}
  - {name: r_shoulder, parent: thorax, bone: 0.10}
  - {name: r_elbow, parent: r_shoulder, bone: 0.165}
  - {name: r_wrist, parent: r_elbow, bone: 0.145}
  - {name: l_hip, parent: pelvis, bone: 0.055}
  - {name: l_knee, parent: l_hip, bone: 0.24}
  - {name: l_ankle, parent: l_knee, bone: 0.235}
  - {name: r_hip, parent: pelvis, bone: 0.055}
  - {name: r_knee, parent: r_hip, bone: 0.24}
  - {name: r_ankle, parent: r_knee, bone: 0.235}
  - {name: head_top, parent: thorax, bone: 0.185}
  - {name: l_heel, parent: l_ankle, bone: 0.04}
  - {name: l_big_toe, parent: l_ankle, bone: 0.09}
  - {name: r_heel, parent: r_ankle, bone: 0.04}
  - {name: r_big_toe, parent: r_ankle, bone: 0.09}
