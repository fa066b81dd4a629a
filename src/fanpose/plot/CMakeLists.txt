fanpose_layer(plot SOURCES plot.cpp PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
