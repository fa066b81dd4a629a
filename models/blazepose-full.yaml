# The smaller BlazePose (Apache-2.0), for the fast preset.
part_network: weights/pose_landmark_full.tflite
outputs: blazepose
