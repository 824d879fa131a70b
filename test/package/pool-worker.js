import "wayfare/worker";
