format: 1
version: 0.1.0
recording: /home/lab/fanpose/data/sample
calibration: /home/lab/fanpose/data/sample
millimetres_per_unit: 1
frames: [0, 1, 1]
chunks: 1
cameras:
  - name: C1
    footage: /home/lab/fanpose/data/sample/C1
    size: [640, 480]
    matrix: [709.7337446769, 0, 323.1289912416, 0, 709.7337446769, 249.851359907, 0, 0, 1]
    distortions: [-0.2282482637, 0.1193832314, -0.0012214503, -0.0013130899, 0, 0, 0, 0]
    fisheye: false
    rotation: [-0.6514340108319908, 0.7582574874787059, -0.026063618586559284, 0.18264214369279855, 0.12338378026508792, -0.9754067306076962, -0.736393629031814, -0.6401734338833311, -0.21886616383392554]
    translation_mm: [22.1540758087, 829.0957210134, 4496.5770197399]
  - name: C2
    footage: /home/lab/fanpose/data/sample/C2
    size: [640, 480]
    matrix: [730.6674738656, 0, 329.2887865644, 0, 730.6674738656, 239.4798578073, 0, 0, 1]
    distortions: [-0.1635010953, 0.1103518617, 0.000578661, 0.0003932246, 0, 0, 0, 0]
    fisheye: false
    rotation: [-0.8295951810739487, -0.5582708955130347, 0.010268532609707753, -0.07081877830012498, 0.08695986952254658, -0.9936914419137859, 0.5538560608849198, -0.8250888366204551, -0.11167755148347419]
    translation_mm: [-8.7282526804, 844.6377256291, 4227.1567770449]
  - name: C3
    footage: /home/lab/fanpose/data/sample/C3
    size: [640, 480]
    matrix: [722.1734695078, 0, 319.3320399543, 0, 722.1734695078, 245.4857348142, 0, 0, 1]
    distortions: [-0.1793694937, 0.1476831534, -0.0013540991, 0.0009506813, 0, 0, 0, 0]
    fisheye: false
    rotation: [0.5049717944942915, -0.8630385765450539, 0.012957706598867011, -0.10243240151045749, -0.0748269022113222, -0.991921638954539, 0.8570362243721187, 0.49956516101560217, -0.1261885890777769]
    translation_mm: [-11.0140506158, 843.1333931131, 4298.8154559545]
  - name: C4
    footage: /home/lab/fanpose/data/sample/C4
    size: [640, 480]
    matrix: [743.7731383722, 0, 311.8254914225, 0, 743.7731383722, 236.4450534385, 0, 0, 1]
    distortions: [-0.2078395171, 0.1349266687, 0.0007949718, 0.0007691417, 0, 0, 0, 0]
    fisheye: false
    rotation: [0.8339079676937248, 0.5518975006297382, 0.002578801188600599, 0.12771065799135178, -0.1884187342784318, -0.9737496435985638, -0.5369241000852342, 0.8123469267323921, -0.22760707672675712]
    translation_mm: [-2.1919810268, 827.6871970555, 4472.6425099331]
skeleton:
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
settings:
  candidates.min_presence: 0.5
  candidates.min_score: 0.02
  candidates.mirrored_peaks: 2
  candidates.peaks: 3
  chunks.frames: 50
  chunks.overlap: 1
  fps: 0
  graph.bone_weight: 0.5
  graph.epipolar_limit: 2.5
  graph.epipolar_scale: 0.03
  graph.epipolar_unseen: 1
  graph.epipolar_weight: 1.5
  graph.layout_tolerance: 2
  graph.layout_weight: 0.05
  graph.mirrored_cost: 1.2
  graph.score_floor: 0.02
  graph.shared_peak_cost: 3
  graph.twisted_limb_cost: 1.5
  graph.unseen_cost: 2.6
  graph.witness_weight: 1
  method: fan
  model.layout: /home/lab/fanpose/models/layout.yaml
  model.network: /home/lab/fanpose/models/blazepose-heavy.yaml
  model.skeleton: /home/lab/fanpose/configs/skeletons/body15.yaml
  search.crop_tolerance: 0.1
  search.max_crop_passes: 3
  search.max_hypotheses: 3
  search.min_detection_score: 0.3
  search.min_support: 0.6
  search.survey_frames: 8
  search.well_seen_share: 0.45
  solver.max_work: 5000000000
  stills: false
  subgradient.alpha: 0.01
  subgradient.decreasing_rho: true
  subgradient.fan_size: 0
  subgradient.rho: 0.5
  subgradient.tau: 0
  triangulation.consensus_distance: 0.04
  triangulation.soft_scale: 0.03
  units: auto
seconds:
  chunks: 0.156653
  link: 0.000989
  median_solve: 0.000228
  survey: 0.433474
