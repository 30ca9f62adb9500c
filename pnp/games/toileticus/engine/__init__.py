"""The rules of Hail Toileticus. They say what may be chosen, and leave the choosing to bots.

Seats, Lands and Items are numbers from 0. Seat 0 is the first to hold the Spyglass.
"""
