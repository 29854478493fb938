# The left eye shut over a crooked smile
close_t_l_eyelid 740
close_b_l_eyelid 300
close_b_r_eyelid 90
lift_l_cheek 150
lift_r_cheek 40
raise_l_cornerlip 300
raise_r_cornerlip 130
stretch_l_cornerlip 120
stretch_r_cornerlip 55
raise_l_i_eyebrow -60
raise_r_i_eyebrow 60
raise_l_m_eyebrow -90
raise_r_m_eyebrow 110
raise_l_o_eyebrow -70
raise_r_o_eyebrow 90
