# Every setting of `fanpose detect`. To change some, copy just those into a file and pass it with --config.
# Lengths are fractions of the subject's stature, so they suit any unit, camera and person.
# Costs are in the units of the graph's energy, roughly minus the logarithm of a probability.

method: fan    # fan, or the paper's subgradient, solve the graph; linear and robust triangulate the best peaks
units: auto    # of the calibration: mm, cm, m, the millimetres in one unit, or auto to tell by the subject's size
height: unknown  # of the subject, such as 1.80m; a calibration whose scale disagrees is an error
fps: 0         # frames a second; 0 takes the videos' rate
stills: false  # true searches every frame afresh instead of following the subject
people: 1      # how many to report, the best seen first; or all
region: all    # picks them by where their pelvis is, in millimetres, such as x=-500:500,y=0:2000

source: auto           # images or keypoints; auto takes the images where there are both
keypoint_layout: auto  # of files that do not name their points, such as BODY_25; auto tells by number and shape
sync: none             # auto estimates each camera's time offset; C2=6 says that C2's frame 6 is frame 0
check_rig: true        # false goes on although the calibration does not fit the people
bf16: true             # in a video of 25 frames or more, the part network runs in 16 bits if the processor can
refine_rig: false      # true adjusts the cameras to the people, and writes refined_calibration.toml

# A path is relative to the file that names it.
model:
  folder: ""  # that fanpose train wrote; its settings.yaml then takes the place of these defaults
  forest: ""  # finds the people and parts instead of the network
  offsets: "" # from the detector's joints to a lab's own
  network: ../models/blazepose-heavy.yaml
  layout: ../models/layout.yaml
  skeleton: skeletons/body15.yaml
  joints: ""  # a file that says which of the keypoint files' points make each joint

chunks:
  frames: 50  # stored together; each chunk is processed by itself
  overlap: 1  # frames that a chunk repeats from the one before, to check that both follow one person

search:
  survey_frames: 8          # at most this many frames decide who the subject is
  min_detection_score: 0.3  # of the person detector
  max_hypotheses: 3         # people checked with the part network at each stage of a search
  min_support: 0.6          # a person needs this many views' worth of confident, agreeing parts
  well_seen_share: 0.45     # the search ends at a person with this share of the greatest possible support
  max_crop_passes: 3        # times that a frame may be cropped again from its own pose
  crop_tolerance: 0.1       # crop again if a corner of the crop has moved by this share of its side
  newcomer_interval: 10     # frames between searches for more people, where several are wanted

candidates:
  min_presence: 0.5  # a view whose crop the network doubts more than this gives no candidates
  peaks: 3           # of a part's own heatmap
  mirrored_peaks: 2  # of the opposite side's
  min_score: 0.02    # weaker peaks are dropped

graph:
  score_floor: 0.02       # a candidate costs -log(score + score_floor)
  unseen_cost: 2.6        # of the label "not seen in this view"
  mirrored_cost: 1.2      # of taking a peak of the opposite side
  twisted_limb_cost: 3.0  # of a limb's bone with one mirrored end
  shared_peak_cost: 3.0   # of left and right taking the same place
  layout_tolerance: 2.0   # a layout is free up to this cost, and pays the rest times a weight:
  bone_weight: 0.5        #   between a joint and its parent
  layout_weight: 0.05     #   between any other two joints
  limb_weight: 0.5        # of the image showing no limb between two candidates, where a forest can tell
  epipolar_scale: 0.03    # a ray may miss its joint by about this much
  epipolar_weight: 1.5    # of each of a part's edges with three views; more views share the same total
  epipolar_limit: 2.5     # the most that a pair of rays costs, before the weight
  epipolar_unseen: 1.0    # what the pair costs instead when one of the two is not seen
  witness_weight: 1.0     # of other views having no candidate where a pair of rays meets
  triplet_weight: 0       # of three rays that meet in pairs but not in one point; 1.5 can replace the witnesses
  temporal_weight: 0.5    # of a candidate's distance from where its person's track expects the joint
  borrowed_cost: 4.0      # of a point from the neighbouring frames or the other views, where the detector has none

refinement:
  enabled: true          # false keeps each frame's own pose
  max_gap_seconds: 0.75  # a joint or a person that no view shows is inferred for at most this long
  one_view_seconds: 2.0  # a person is followed in one view at most this far from a frame where two agreed on them
  acceleration: 2.5      # the trunk's typical acceleration, in statures/s^2; limbs get more. Lower is smoother
  bone_tolerance: 0.035  # a bone may be about this much off the person's own length for it

solver:
  max_work: 5000000000  # table entries visited for one graph, about a second; then the best pose and its gap

subgradient:            # for method: subgradient
  fan_size: 0           # inner nodes of each fan; 0 takes the epipolar cliques, or pieces of 4 beyond 6 views
  tau: 0                # the step at time t is tau / (1 + alpha t); 0 chooses the steps automatically
  alpha: 0.01
  rho: 0.5              # the weight of the newest subgradient in the heavy ball
  decreasing_rho: true  # rho falls in proportion to the step

triangulation:
  soft_scale: 0.03          # fan: a chosen ray this far from its joint counts half
  consensus_distance: 0.04  # robust: rays further than this are left out
