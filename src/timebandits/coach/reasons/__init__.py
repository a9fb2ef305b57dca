"""Which facts speak for a choice or against it. The judgement says whether they matter."""
