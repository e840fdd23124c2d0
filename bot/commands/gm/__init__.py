"""The /gm commands. The table checks the GM's powers on each; those that show secrets check first."""
