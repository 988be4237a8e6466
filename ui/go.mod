// This file only fences the folder off, so that ./... never reaches node_modules.
module example.com/queens/ui

go 1.26.0
