# Where `fanpose train --appearance forest` starts from. A forest's maps are vaguer than a network's, and its sides
# often swapped, so it keeps more candidates and leans more on the layout.
search:
  min_detection_score: 0.03
candidates:
  peaks: 14
  mirrored_peaks: 10
  min_score: 0.0001
graph:
  score_floor: 0.002
  unseen_cost: 8.0
  mirrored_cost: 0.6
  twisted_limb_cost: 0.5
  shared_peak_cost: 6.0
  layout_tolerance: 1.0
  bone_weight: 0.6
  layout_weight: 0.1
  epipolar_scale: 0.04
  epipolar_weight: 2.5
  epipolar_limit: 4.0
  epipolar_unseen: 3.0
