add_dependencies(${test} troupe-voice)
