"""Packs the networks that fanpose runs as a MediaPipe task bundle, so that both run the same weights."""

import io
import zipfile
from pathlib import Path
from typing import Any

import flatbuffers
from mediapipe.tasks.metadata import metadata_schema_py_generated as metadata_schema
from mediapipe.tasks.metadata import schema_py_generated as model_schema


def serialize_table(table: Any, identifier: bytes) -> bytes:
    builder = flatbuffers.Builder()
    builder.Finish(table.Pack(builder), identifier)
    return bytes(builder.Output())


def add_normalization(network_file: Path, mean: float, deviation: float) -> bytes:
    """Returns the TFLite model with the input metadata that MediaPipe's tasks require."""
    unit = metadata_schema.ProcessUnitT()
    unit.optionsType = metadata_schema.ProcessUnitOptions.NormalizationOptions
    unit.options = metadata_schema.NormalizationOptionsT()
    unit.options.mean, unit.options.std = [mean], [deviation]
    image = metadata_schema.TensorMetadataT()
    image.processUnits = [unit]
    metadata = metadata_schema.ModelMetadataT()
    metadata.subgraphMetadata = [metadata_schema.SubGraphMetadataT()]
    metadata.subgraphMetadata[0].inputTensorMetadata = [image]

    model = model_schema.ModelT.InitFromObj(model_schema.Model.GetRootAs(network_file.read_bytes()))
    entry, buffer = model_schema.MetadataT(), model_schema.BufferT()
    entry.name, entry.buffer = "TFLITE_METADATA", len(model.buffers)
    buffer.data = serialize_table(metadata, b"M001")
    model.buffers.append(buffer)
    model.metadata = [entry]
    return serialize_table(model, b"TFL3")


def build_pose_bundle(weights_directory: Path) -> bytes:
    bundle = io.BytesIO()
    with zipfile.ZipFile(bundle, "w") as archive:
        for entry, file, mean, deviation in (
            ("pose_detector.tflite", "pose_detection.tflite", 127.5, 127.5),
            ("pose_landmarks_detector.tflite", "pose_landmark_heavy.tflite", 0, 255),
        ):
            archive.writestr(entry, add_normalization(weights_directory / file, mean, deviation))
    return bundle.getvalue()
