# Which node of squat.bvh is which. The rest are found from these.
up = y
head = Kopf
leftLowerArm = UnterarmL
rightLowerArm = UnterarmR
leftLowerLeg = WadeL
rightLowerLeg = WadeR
