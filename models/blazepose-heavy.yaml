# Google's BlazePose (Apache-2.0). The weights lie beside this card, or where fanpose fetch-models puts them.
part_network: weights/pose_landmark_heavy.tflite
outputs: blazepose
