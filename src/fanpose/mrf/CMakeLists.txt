fanpose_layer(mrf
  SOURCES
    block_marginals.cpp branching.cpp clique.cpp coarse_kernels.cpp coarse_model.cpp cutoff.cpp decomposition.cpp
    dual.cpp factor_graph.cpp fan_solver.cpp fans.cpp k_fan.cpp kernels.cpp local_search.cpp number_stream.cpp
    pairwise_form.cpp pairwise_model.cpp pattern.cpp progress.cpp pruned_trees.cpp rounding.cpp smooth_solver.cpp
    solve.cpp subgradient.cpp uai_reader.cpp uai_writer.cpp smooth/belief_rounding.cpp smooth/chains.cpp
    smooth/fista.cpp smooth/line_search.cpp smooth/newton.cpp smooth/quasi_newton.cpp smooth/smoothed_dual.cpp
    smooth/stage.cpp smooth/sum_product.cpp
  PUBLIC fanpose::base
  PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen> PkgConfig::highway Threads::Threads)

# Highway compiles these once for each instruction set, by including them again.
set_source_files_properties(coarse_kernels.cpp kernels.cpp smooth/sum_product.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
