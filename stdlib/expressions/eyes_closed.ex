# Both eyes shut
close_t_l_eyelid 900
close_t_r_eyelid 900
close_b_l_eyelid 130
close_b_r_eyelid 130
raise_l_i_eyebrow -15
raise_r_i_eyebrow -15
raise_l_m_eyebrow -25
raise_r_m_eyebrow -25
raise_l_o_eyebrow -20
raise_r_o_eyebrow -20
