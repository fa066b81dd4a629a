# Adds heels and big toes: fanpose detect RECORDING -o OUT --config gait
model:
  skeleton: skeletons/gait19.yaml
