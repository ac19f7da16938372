# Applications that treat the module as roughly as real ones do.

find_package(Threads REQUIRED)

add_host(host_allocations allocations.c workout.c)
add_host(host_capacity capacity.c)
add_host(host_legacy legacy.c)
add_host(host_residue residue.c)
add_host(host_scenes scenes.c workout.c)
target_link_libraries(host_scenes PRIVATE Threads::Threads)
add_host(host_handshakes handshakes.c)
target_link_libraries(host_handshakes PRIVATE OpenSSL::SSL)
add_host(host_schedule schedule.c)
target_link_libraries(host_schedule PRIVATE OpenSSL::SSL)
add_host(host_dead_stacks dead_stacks.c)
add_host(host_stack stack.c)
add_host(host_jobs jobs.c)
target_link_libraries(host_jobs PRIVATE OpenSSL::SSL)

# A host with a libcrypto of its own, as Node has, beside the one that the module is linked to.
get_filename_component(folder ${OPENSSL_CRYPTO_LIBRARY} DIRECTORY)
if(EXISTS ${folder}/libcrypto.a)
  add_executable(host_scenes_static scenes.c workout.c)
  add_executable(host_legacy_static legacy.c)
  foreach(host host_scenes_static host_legacy_static)
    target_link_libraries(${host} PRIVATE fastec_support ${folder}/libcrypto.a Threads::Threads
                                          ${CMAKE_DL_LIBS})
    add_dependencies(${host} fastec fastec_at_once)
  endforeach()
endif()
