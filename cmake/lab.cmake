# The core as the lab's WebAssembly module.

file(GLOB bridge_sources CONFIGURE_DEPENDS web/bridge/*.c)
add_executable(core.wasm ${bridge_sources})
target_link_libraries(core.wasm PRIVATE ecotone_core)
target_link_options(core.wasm PRIVATE -mexec-model=reactor)
foreach(name malloc free eco_document_create eco_document_destroy eco_model_destroy eco_world_destroy
             eco_world_step eco_world_reached eco_world_lead eco_world_read eco_world_read_ids
             eco_world_measure eco_world_hash eco_world_choose_guide eco_world_ask_guide
             eco_world_question_guide eco_world_remove eco_world_lived eco_world_next_release
             eco_world_logged eco_world_take_past eco_world_drop_future eco_world_restore)
  target_link_options(core.wasm PRIVATE -Wl,--export=${name})
endforeach()
