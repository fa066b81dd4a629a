"""Writes two tiny networks that find the red, green and blue spots of a picture. Needs the onnx package."""

from pathlib import Path

import onnx
from onnx import TensorProto, helper


def save(name, nodes, outputs):
    picture = helper.make_tensor_value_info("input", TensorProto.FLOAT, ["batch", 3, 128, 96])
    results = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None) for output in outputs]
    graph = helper.make_graph(nodes, name, [picture], results)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8)
    onnx.save(model, Path(__file__).with_name(f"{name}.onnx"))


pool = helper.make_node("AveragePool", ["input"], ["maps"], kernel_shape=[4, 4], strides=[4, 4])
save("heatmaps", [pool], ["maps"])
along = [
    helper.make_node("ReduceMax", ["input"], [out], axes=[axis], keepdims=0)
    for out, axis in (("x", 2), ("y", 3))
]
save("simcc", along, ["x", "y"])
