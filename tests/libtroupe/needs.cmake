add_dependencies(${test} troupe)
