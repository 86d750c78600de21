// The real suite gives shells a console here.
