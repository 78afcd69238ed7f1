(module_declaration (exposing_list [(exposed_value) (exposed_type)] @exports))
