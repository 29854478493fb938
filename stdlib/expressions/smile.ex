# A friendly smile with closed lips
stretch_l_cornerlip 95
stretch_r_cornerlip 95
raise_l_cornerlip 230
raise_r_cornerlip 230
lift_l_cheek 70
lift_r_cheek 70
close_b_l_eyelid 130
close_b_r_eyelid 130
raise_l_i_eyebrow 30
raise_r_i_eyebrow 30
raise_l_m_eyebrow 45
raise_r_m_eyebrow 45
raise_l_o_eyebrow 25
raise_r_o_eyebrow 25
