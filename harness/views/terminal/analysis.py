from harness.views.results.diagnosis import show_diagnosis as show_diagnosis
