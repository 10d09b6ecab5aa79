"""The list of campaigns, and making, configuring, archiving and deleting one."""
