spine: [pelvis, thorax]
joints:
  - {name: pelvis}
  - {name: thorax, parent: pelvis, bone: 0.29}
  - {name: l_shoulder, parent: thorax, bone: 0.1}
  - {name: l_elbow, parent: l_shoulder, bone: 0.165}
  - {name: l_wrist, parent: l_elbow, bone: 0.145}
  - {name: r_shoulder, parent: thorax, bone: 0.1}
  - {name: r_elbow, parent: r_shoulder, bone: 0.165}
  - {name: r_wrist, parent: r_elbow, bone: 0.145}
  - {name: l_hip, parent: pelvis, bone: 0.055}
  - {name: l_knee, parent: l_hip, bone: 0.24}
  - {name: l_ankle, parent: l_knee, bone: 0.235}
  - {name: r_hip, parent: pelvis, bone: 0.055}
  - {name: r_knee, parent: r_hip, bone: 0.24}
  - {name: r_ankle, parent: r_knee, bone: 0.235}
  - {name: head_top, parent: thorax, bone: 0.185}
