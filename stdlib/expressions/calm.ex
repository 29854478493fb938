# At peace: soft lids, and the beginning of a smile
close_t_l_eyelid 140
close_t_r_eyelid 140
close_b_l_eyelid 60
close_b_r_eyelid 60
stretch_l_cornerlip 30
stretch_r_cornerlip 30
raise_l_cornerlip 80
raise_r_cornerlip 80
lift_l_cheek 20
lift_r_cheek 20
