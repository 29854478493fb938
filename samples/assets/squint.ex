# Peering into the distance
close_t_l_eyelid 300
close_t_r_eyelid 300
close_b_l_eyelid 280
close_b_r_eyelid 280
squeeze_l_eyebrow 60
squeeze_r_eyebrow 60
lift_l_cheek 80
lift_r_cheek 80
