fanpose_layer(pipeline
  SOURCES
    batch.cpp calibrate_stage.cpp detect.cpp evaluate.cpp evaluation_plots.cpp export.cpp fingerprint.cpp fit_layout.cpp
    inspect.cpp link_stage.cpp live_tracker.cpp merge.cpp model_compatibility.cpp models.cpp open_stage.cpp
    output_directory.cpp process_recording.cpp refine_stage.cpp report.cpp run_record.cpp settings.cpp
    single_view_stage.cpp stored_results.cpp summary.cpp synth.cpp track_stage.cpp tracker_factory.cpp train.cpp
    training_set.cpp truth.cpp units.cpp visualize.cpp write_stage.cpp
  PUBLIC fanpose::calibration fanpose::evaluation fanpose::io_mocap fanpose::io_recording fanpose::plot fanpose::refinement fanpose::render fanpose::report fanpose::tracking fanpose::training)
